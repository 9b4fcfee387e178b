import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

public class Follow {
    public static void main(String[] arguments) throws Exception {
        Response answer = new OkHttpClient().newCall(new Request.Builder().url(arguments[0]).build()).execute();
        // OkHttp asks for gzip by itself, and takes the header off the answer that it shows.
        System.out.println("content-encoding: " + answer.networkResponse().header("Content-Encoding"));
        for (String line; (line = answer.body().source().readUtf8Line()) != null; ) System.out.println(line);
    }
}
